# bosskit_wasm_module(name source...)
# Builds <name>.wasm for JavaScript to call, under toolchains/wasm.cmake. It exports malloc, free, the whole public
# API, and each function of the sources that is marked __attribute__((export_name("..."))).
function(bosskit_wasm_module name)
  add_executable(${name}_wasm ${ARGN} $<TARGET_OBJECTS:bosskit>)
  bosskit_flags(${name}_wasm)
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm C_VISIBILITY_PRESET hidden
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${name}_wasm PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_options(${name}_wasm PRIVATE -mexec-model=reactor -Wl,--export-dynamic,--export=malloc,--export=free
                                           -Wl,--strip-all)
endfunction()

if(BOSSKIT_WASM)
  bosskit_wasm_module(bosskit)
endif()
