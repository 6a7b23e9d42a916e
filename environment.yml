# In a clone: conda env create -f environment.yml && conda activate bits-to-trees && teachlib
name: bits-to-trees
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - markdown-it-py>=3.0
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4
  - nodejs # for npm, with which teachlib-site fetches Python for the browser
  - numpy>=2.0
  - pandas>=2.2.2
  - scikit-learn>=1.6
  - scipy>=1.13
  - pip
  - pip:
      - . # teachlib, its lessons, and the dependencies that are not listed above
