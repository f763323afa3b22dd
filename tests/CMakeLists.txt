find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# All test classes share one program, so that the libraries are linked once. Each class is one CTest test.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *Test.cpp)
if(SCALEWRIGHT_SANITIZERS STREQUAL "thread")
    list(FILTER test_sources INCLUDE REGEX "/(BusyWindow|Document)Test")
endif()
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)

add_library(scalewright_test_classes OBJECT ${test_sources} ${support_sources})
use_moc(scalewright_test_classes)
target_link_libraries(scalewright_test_classes PUBLIC scalewright_app Qt6::Test Qt6::Pdf Qt6::PdfWidgets Qt6::Sql nlohmann_json::nlohmann_json
                      rapidcheck ZLIB::ZLIB PkgConfig::libzip PkgConfig::xlsxwriter)
# The tests' own code takes far longer to optimize than to run.
target_compile_options(scalewright_test_classes PRIVATE -O0)
# GCC takes each file of a unit for a header, which must not use file-local types.
target_compile_options(scalewright_test_classes PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_precompile_headers(scalewright_test_classes PRIVATE ${widgets_headers} <QProcess> <QTemporaryDir> <QTest>)
compile_by_folder(scalewright_test_classes)

target_compile_definitions(scalewright_test_classes PRIVATE SCALEWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(scalewright_tests)
target_link_libraries(scalewright_tests PRIVATE scalewright_test_classes)
set_target_properties(scalewright_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(scalewright_tests scalewright)

# Sanitized code runs several times slower.
set(seconds_a_class 600)
if(SCALEWRIGHT_SANITIZERS)
    set(seconds_a_class 3600)
endif()
foreach(source IN LISTS test_sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND scalewright_tests ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1" TIMEOUT ${seconds_a_class})
endforeach()

# Every build compiles the fuzzers, and only one with libFuzzer links them.
function(add_fuzzer name source layer)
    if(SCALEWRIGHT_SANITIZERS MATCHES "fuzzer")
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE ${layer})
    target_compile_definitions(${name} PRIVATE SCALEWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()
add_fuzzer(fuzz_evidence fuzz/evidence/EvidenceFuzzer.cpp scalewright_diagnosis)
add_fuzzer(fuzz_runs fuzz/runs/RunsFuzzer.cpp scalewright_calibration)
add_fuzzer(fuzz_design fuzz/design/DesignFuzzer.cpp scalewright_design)

find_package(benchmark REQUIRED)
file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(scalewright_benchmarks ${benchmark_sources})
target_link_libraries(scalewright_benchmarks PRIVATE scalewright_app benchmark::benchmark)
target_precompile_headers(scalewright_benchmarks REUSE_FROM pch_widgets)
compile_by_folder(scalewright_benchmarks)
set_target_properties(scalewright_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

