# Joins the page, its styles, Vega and the scripts into the one file PAGE.
set(here "${CMAKE_CURRENT_LIST_DIR}")

# Debian ships Vega as separate modules and no bundle. vega.js links these. They are in one folder
# on Debian, and in a folder each in conda-forge's node_modules.
foreach(module IN ITEMS canvas dataflow encode event-selector expression format functions label
                        loader parser runtime scale scenegraph selection statistics time transforms
                        util view view-transforms)
  file(GLOB built "${VEGA_DIR}/vega-${module}.min.js" "${VEGA_DIR}/vega-${module}s.min.js"
       "${VEGA_DIR}/vega-${module}*/build/vega-${module}.min.js")
  list(GET built 0 file)
  file(READ "${file}" text)
  string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" text "${text}")
  string(APPEND vega_modules "'vega-${module}': function (exports, module, require) {${text}},\n")
endforeach()

file(GLOB sections "${here}/../sections/*.js")
foreach(part IN ITEMS vega data sweep-keys formats elements tables cards charts heat-map
                      pairing-map diagram sections)
  file(READ "${here}/${part}.js" text)
  string(APPEND scripts "${text}")
endforeach()
foreach(file IN LISTS sections)
  file(READ "${file}" text)
  string(APPEND scripts "{\n${text}}\n")
endforeach()

file(READ "${here}/page.css" styles)
file(READ "${VEGA_LICENCE}" licence)
string(REPLACE "<" "&lt;" licence "${licence}")
file(READ "${here}/page.html" page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE "${PAGE}" "${page}")
