cmake_minimum_required(VERSION 3.21)
project(Scalewright VERSION 0.2.0 LANGUAGES CXX)

option(SCALEWRIGHT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(SCALEWRIGHT_SANITIZERS "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")
include(CTest)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Sql Widgets Charts Svg Pdf PdfWidgets)
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Xapian REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(freexl REQUIRED IMPORTED_TARGET freexl)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)

include(scripts/cmake/Toolchain.cmake)
include(scripts/cmake/Layers.cmake)

# A layer may include only the layers that stand above it here.
add_layer(models/core PCH standard PUBLIC fmt::fmt tl::expected Threads::Threads PRIVATE Boost::headers)
add_layer(models/schema COLD PCH standard PRIVATE nlohmann_json::nlohmann_json)
add_layer(models/design COLD PCH standard UNITS json|inputs
          PRIVATE nlohmann_json::nlohmann_json)
add_layer(models/evidence PCH standard UNITS nccl|rccl topology|model jobs|telemetry|benchmarks quote
          PRIVATE ICU::i18n ICU::uc ${XAPIAN_LIBRARIES} nlohmann_json::nlohmann_json yaml-cpp ZLIB::ZLIB
                  PkgConfig::freexl PkgConfig::libzip pugixml::pugixml)
add_layer(models/fabric PCH standard UNITS generate|import
          PRIVATE Boost::headers)
add_layer(models/facility PCH standard)
add_layer(models/workload PCH standard UNITS serving
          PRIVATE Boost::headers)
add_layer(models/scaling PCH standard)
add_layer(models/calibration COLD PCH standard PRIVATE Eigen3::Eigen)
add_layer(models/demand PCH standard)
add_layer(models/cost PCH standard)
add_layer(models/diagnosis COLD PCH standard)
add_layer(models/decision COLD PCH standard)
add_layer(models/project COLD PCH gui PUBLIC Qt6::Gui PRIVATE Qt6::Sql)
add_layer(reports COLD PCH gui UNITS content wording json
          PRIVATE Qt6::Charts Qt6::Svg Boost::headers nlohmann_json::nlohmann_json PkgConfig::libzip PkgConfig::xlsxwriter)
add_layer(views COLD PCH widgets UNITS canvas|topology|catalog workload|scale|money|inspector evidence|decision|memo
          PUBLIC Qt6::Widgets PRIVATE Qt6::Svg Qt6::Pdf Qt6::PdfWidgets)
add_layer(app COLD PCH widgets PRIVATE CLI11::CLI11)

target_compile_definitions(scalewright_core PRIVATE SCALEWRIGHT_VERSION="${PROJECT_VERSION}")
# fmt 9 leaves __OPTIMIZE__ defined in a debug build, and the intrinsics that Eigen uses then fail to compile.
target_compile_definitions(scalewright_calibration PRIVATE EIGEN_DONT_VECTORIZE)

file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} resources/* sample_projects/*)
qt_add_resources(scalewright_project embedded PREFIX / FILES ${embedded_files})

file(GLOB_RECURSE manual_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} docs/*)
qt_add_resources(scalewright_app manual PREFIX / FILES README.md ${manual_files})

add_executable(scalewright app/main.cpp)
target_link_libraries(scalewright PRIVATE scalewright_app)
include(scripts/cmake/Packaging.cmake)

if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
