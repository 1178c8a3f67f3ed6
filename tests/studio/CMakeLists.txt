# The server's answers, without a socket. The *.test.mjs files need the page and a browser: see `make studio-test`.

if(TARGET bosskit_studio_site)
  bosskit_unit_test(studio_site SOURCES test_site.c LIBRARIES bosskit_studio_site)
endif()

add_executable(studio_game_recorder game_recorder.c)
bosskit_flags(studio_game_recorder)
target_link_libraries(studio_game_recorder PRIVATE bosskit)
