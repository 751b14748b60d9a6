from hypothesis import settings

# The same examples on every run, however busy the machine is.
settings.register_profile("course", derandomize=True, deadline=None)
settings.load_profile("course")
