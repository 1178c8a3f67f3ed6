# The arena uses the public API alone, with the library's byte streams for its saves, so it builds wherever the library does.
file(GLOB arena_sources CONFIGURE_DEPENDS *.c)
add_library(bosskit_arena STATIC ${arena_sources})
bosskit_flags(bosskit_arena)
target_include_directories(bosskit_arena PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bosskit_arena PUBLIC bosskit)
