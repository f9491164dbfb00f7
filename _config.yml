title: Bayes Tutorial
author: the Bayes Tutorial contributors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [_build, .venv, node_modules, ".*", "**.ipynb_checkpoints", bayes_tutorial, tests]

execute:
  execute_notebooks: cache
  timeout: 120
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  favicon: book/assets/favicon.svg
  extra_footer: Text under CC BY 4.0. Code under the MIT licence.

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: ""

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinxcontrib.katex
    - bayes_tutorial.site
  config:
    katex_prerender: true
    katex_css_path: katex/katex.min.css
    katex_options: "{throwOnError: true}"
    # Equations count from 1 in each chapter, as they do in JupyterLab.
    math_numfig: false
    autodoc_member_order: bysource
    autodoc_typehints: none
    add_module_names: false
    toc_object_entries: false
    myst_heading_anchors: 3
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    # The widget manager would come from a CDN, and the explorers do without it.
    nb_ipywidgets_js: {}
    html_context: {default_mode: auto}
    html_title: Bayes Tutorial
    html_theme_options:
      # The theme would otherwise show a second search box, which breaks its phone menu.
      navbar_persistent: []
      home_page_in_toc: true
      use_fullscreen_button: false
