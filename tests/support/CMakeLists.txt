add_library(test_scene STATIC scene.c)
bosskit_flags(test_scene)
target_include_directories(test_scene PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_scene PUBLIC bosskit ${CMOCKA_LIBRARY})
