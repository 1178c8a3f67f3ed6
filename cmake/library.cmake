# The library that games link: the compiler, with std/ built in, and the runtime.

file(GLOB_RECURSE bosskit_std CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/std/*.boss)
set(bosskit_std_source ${PROJECT_BINARY_DIR}/generated/std_files.c)
add_custom_command(
  OUTPUT ${bosskit_std_source}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/std -DOUTPUT=${bosskit_std_source}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_std.cmake
  DEPENDS ${bosskit_std} ${PROJECT_SOURCE_DIR}/cmake/embed_std.cmake
  COMMENT "Embedding std/")

file(GLOB bosskit_sources CONFIGURE_DEPENDS src/program/*.c src/compiler/*.c src/runtime/*.c src/record/*.c)
add_library(bosskit ${bosskit_sources} ${bosskit_std_source})
add_library(bosskit::bosskit ALIAS bosskit)
bosskit_flags(bosskit)
set_target_properties(bosskit PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(bosskit PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
if(UNIX)
  target_link_libraries(bosskit PUBLIC m)
endif()
