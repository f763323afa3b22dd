# The layers of the program as static libraries, and the precompiled headers that they share.

set(standard_headers <algorithm> <array> <chrono> <cmath> <deque> <functional> <map> <memory> <mutex> <numeric> <optional>
    <random> <ranges> <set> <span> <stop_token> <string> <thread> <unordered_map> <variant> <vector> <fmt/format.h>
    <fmt/ranges.h> <tl/expected.hpp>)
set(gui_headers ${standard_headers} <QDir> <QFile> <QFileInfo> <QObject> <QPainter> <QPainterPath>
    <QTimer> <QUndoStack>)
set(widgets_headers ${gui_headers} <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog>
    <QKeyEvent> <QLabel> <QLineEdit> <QMainWindow> <QPushButton> <QTableView> <QToolButton>)

# Precompiles ${NAME}_headers. Further arguments are the libraries that they need.
function(add_shared_header name)
    set(source ${PROJECT_BINARY_DIR}/pch_${name}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(pch_${name} OBJECT ${source})
    target_link_libraries(pch_${name} PRIVATE fmt::fmt tl::expected ${ARGN})
    target_precompile_headers(pch_${name} PRIVATE ${${name}_headers})
endfunction()

add_shared_header(standard)
add_shared_header(gui Qt6::Gui)
add_shared_header(widgets Qt6::Widgets)

# Compiles the sources of each folder as one unit. File-local names must therefore differ within a folder.
function(compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} unit)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Compiles a layer as a few large units, since each unit spends about ten seconds on the headers and templates that its
# sources share. Each further argument is one unit, as subfolders joined by "|". What is left is one more.
function(compile_in_units target folder)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
    foreach(subfolders IN LISTS ARGN)
        set(members ${sources})
        list(FILTER members INCLUDE REGEX "/${folder}/(${subfolders})/")
        string(MAKE_C_IDENTIFIER ${subfolders} unit)
        set_source_files_properties(${members} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# CMake 3.25 does not run moc again when a glob finds a new file, so moc's stamp is removed when the list changes.
function(use_moc target)
    get_target_property(sources ${target} SOURCES)
    if(NOT "${sources}" STREQUAL "${${target}_MOC_SOURCES}")
        file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
        set(${target}_MOC_SOURCES "${sources}" CACHE INTERNAL "")
    endif()
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
endfunction()

# Builds FOLDER as scalewright_<last part of FOLDER>, on top of every layer added before it.
# The build fails if the folder includes a header of a later layer. A COLD layer has no hot loop, and is optimized less.
# UNITS are as for compile_in_units.
function(add_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "COLD" "PCH" "UNITS;PUBLIC;PRIVATE")
    cmake_path(GET folder FILENAME name)
    set(target scalewright_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

    string(JOIN "|" allowed ${earlier_folders} ${folder})
    set(stamp ${PROJECT_BINARY_DIR}/${target}.includes-checked)
    set(checker ${PROJECT_SOURCE_DIR}/scripts/cmake/CheckIncludes.cmake)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${sources} ${checker} VERBATIM COMMENT "Checking what ${folder} includes"
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DALLOWED=${allowed} -P ${checker}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp})

    add_library(${target} STATIC ${sources})
    # As a source of the library, the check would hold up its compilation until the layers below were linked.
    add_custom_target(${target}_includes DEPENDS ${stamp})
    add_dependencies(${target} ${target}_includes)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${previous_layer} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
    target_precompile_headers(${target} REUSE_FROM pch_${layer_PCH})
    compile_in_units(${target} ${folder} ${layer_UNITS})
    if(layer_COLD)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
    if(NOT layer_PCH STREQUAL "standard")
        use_moc(${target})
    endif()

    set(earlier_folders ${earlier_folders} ${folder} PARENT_SCOPE)
    set(previous_layer ${target} PARENT_SCOPE)
endfunction()
