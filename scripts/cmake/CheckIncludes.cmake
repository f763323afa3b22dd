# Fails if a file under FOLDER includes a project header from outside ALLOWED (folders joined by "|").

file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"")
    list(FILTER includes EXCLUDE REGEX "^#include \"(${ALLOWED})/")
    if(includes)
        message(FATAL_ERROR "${file} may include only from ${ALLOWED}, by the path from the root: ${includes}")
    endif()
endforeach()
