# The conda route; docs/setup.md has the commands. tests/test_setup_requirements.py holds it to pyproject.toml.
name: sweep-and-search
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyter_server>=2.14
  - jupyterlab>=4.5
  - matplotlib-base>=3.9  # matplotlib without Qt
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numpy>=2.0
  - pillow>=10.3
  - platformdirs>=4
  - pygments>=2.17
  - webcolors>=24.6
  - xlsxwriter>=3.2.1
  # For the tests. pip adds playwright, pygame-ce, pymunk, tcod, jupyterlab-deck and latex2mathml.
  - hatchling>=1.26
  - hypothesis
  - nbval>=0.11
  - networkx
  - openpyxl
  - packaging
  - pytest>=8
  - pytest-xdist
  - pyyaml
  - shapely>=2
  - pip
  - pip:
      - -e .[test]
