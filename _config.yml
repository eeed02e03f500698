title: Kernel Methods, Live
author: The kernellab authors
copyright: "2026"
exclude_patterns: [".*", "**/.*", _build, node_modules, dist, course/private]

execute:
  execute_notebooks: force
  timeout: 600
  stderr_output: error

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

html:
  favicon: livebook/theme/favicon.svg

bibtex_bibfiles: [book/references.bib]

# Give the address of a public repository, and each chapter gets Binder and Colab buttons.
repository:
  url: ""
  branch: main

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: https://mybinder.org
  colab_url: https://colab.research.google.com

latex:
  latex_documents:
    targetname: kernel-methods-live.tex

sphinx:
  recursive_update: true
  config:
    # The whole list, so `extra_extensions` has no effect. Jupyter Book's own has sphinx_thebe,
    # whose scripts name other hosts even when it is off.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_design
      - sphinx_book_theme
      - sphinx_proof
      - sphinx_exercise
      - sphinx.ext.autodoc
      - livebook
      - sphinxcontrib.bibtex
    templates_path: [livebook/theme/templates]
    html_sidebars:
      "**":
        - navbar-logo.html
        - icon-links.html
        - search-button-field.html
        - save-offline.html
        - course-nav.html
    autodoc_member_order: bysource
    autodoc_typehints: none
    add_module_names: false
    myst_heading_anchors: 3
    nb_execution_raise_on_error: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_merge_streams: true
    numfig_format:
      figure: Figure %s
    html_context:
      default_mode: auto
    html_theme_options:
      navbar_persistent: []
      # The arrow keys belong to sliders and points.
      navigation_with_keys: false
      # Sphinx would take "/" and Escape even from an editor. The theme has Ctrl+K for search.
      enable_search_shortcuts: false
      # The theme's own floats over the figures.
      back_to_top_button: false
      secondary_sidebar_items: [page-toc.html, back-to-top.html]
      footer_content_items: [author.html, copyright.html, accessibility-link.html]
    latex_use_xindy: false
    latex_domain_indices: false
    latex_show_urls: footnote
    latex_show_pagerefs: false
    latex_table_style: [booktabs]
    latex_additional_files: [livebook/printing/jupyterBook.cls, livebook/printing/print.sty]
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: openany,oneside
      fncychap: ""
      fontpkg: ""
      figure_align: "!htbp"
      printindex: ""
      makeindex: ""
      preamble: \usepackage{print}
      sphinxsetup: >-
        hmargin=2.4cm, vmargin=2.7cm,
        TitleColor={HTML}{22262B}, InnerLinkColor={HTML}{00568A}, OuterLinkColor={HTML}{00568A},
        pre_border-width=0pt, pre_border-radius=0pt, verbatimhintsturnover=false
