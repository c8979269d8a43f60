# For conda, mamba or micromamba, on any system. From this folder:
#   conda env create --file environment.yml
#   conda activate grasp-edu
#   grasp-edu lab
name: grasp-edu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - alembic>=1.7
  - anywidget>=0.9.18
  - beautifulsoup4>=4.11
  - clarabel>=0.9
  - cloudpickle>=3
  - cssselect2>=0.7
  - dateparser>=1.2
  - ezdxf>=1.3
  - ipykernel>=6.29,!=7.1.*,!=7.2.*,!=7.3.*
  - ipython>=8.10
  - ipywidgets>=8.1
  - jinja2>=3.1.2
  - jupyter_client>=8
  - jupyter_core>=5.1
  - jupyter_server>=2.4
  - jupyterlab>=4.4,<5
  - latex2mathml>=3.77
  - linkify-it-py>=2,<3
  - lxml>=5
  - markdown-it-py>=3
  - markupsafe>=2.1.2
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4.1
  - msgspec>=0.19
  - nbconvert>=7.16
  - nbformat>=5.10
  - nbgrader>=0.9.5,<0.10
  - networkx>=3
  - numpy>=2.0
  - packaging>=24.2
  - pillow>=10
  - pooch>=1.8
  - psutil>=5.9.4
  - rapidfuzz>=2.5
  - rtree>=1.2
  - scikit-learn>=1.5
  - scipy>=1.15
  - shapely>=2.1
  - sqlalchemy>=1.4.41
  - svgelements>=1.9.3
  - tinycss2>=1.4
  - tornado>=6.2
  - tqdm>=4.66
  - traitlets>=5.9
  - trimesh>=4.12
  - nbval>=0.11
  - pytest>=8.4
  - pip
  - pip:
      # This also brings what conda-forge lacks: cascadio, embreex, k3d 3.2, manifold3d, mujoco-core and pypcd4.
      - --editable .
