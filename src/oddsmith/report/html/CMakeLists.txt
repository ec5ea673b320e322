oddsmith_library(html PUBLIC oddsmith::stats oddsmith::text PRIVATE $<BUILD_INTERFACE:Boost::headers>)
target_compile_options(oddsmith_html PRIVATE -O1) # Much quicker to compile, and a page takes milliseconds.

file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/templates templates/*)
oddsmith_embed(oddsmith_html embedded_templates.inc ${CMAKE_CURRENT_SOURCE_DIR}/templates ${templates})
