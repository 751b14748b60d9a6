"""Let a learner see inside their own code: record a run first, and show it afterwards."""
