file(GLOB sources CONFIGURE_DEPENDS *.c)
bosskit_unit_test(reference SOURCES ${sources})
