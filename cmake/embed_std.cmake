# Writes the .boss files under FOLDER into the C file OUTPUT, so that `use "melee"` works from anywhere.
# Another folder than std/ also gives the PREFIX of its paths, and the SYMBOL of its list with the HEADER declaring it.

if(NOT SYMBOL)
  set(PREFIX <std>)
  set(SYMBOL bki_std_files)
  set(HEADER compiler/std_files.h)
endif()

file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*.boss)
set(arrays "")
set(rows "")
set(index 0)
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(REGEX REPLACE "(0x0a,)" "\\1\n" bytes "${bytes}")
  string(APPEND arrays "static const unsigned char std_file_${index}[] = {\n${bytes}0};\n")
  string(APPEND rows "  {\"${PREFIX}/${name}\", std_file_${index}, sizeof std_file_${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "// Generated from .boss files.\n#include \"${HEADER}\"\n\n${arrays}\n"
                     "const bk_source ${SYMBOL}[] = {\n${rows}  {0, 0, 0},\n};\n")
