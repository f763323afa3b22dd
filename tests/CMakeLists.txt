find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# All test classes share one program, so that the libraries are linked once. Each class is one CTest test.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *Test.cpp)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)

add_library(scalewright_test_classes OBJECT ${test_sources} ${support_sources})
use_moc(scalewright_test_classes)
target_link_libraries(scalewright_test_classes PUBLIC scalewright_app Qt6::Test Qt6::Pdf Qt6::Sql nlohmann_json::nlohmann_json
                      rapidcheck ZLIB::ZLIB)
target_precompile_headers(scalewright_test_classes REUSE_FROM pch_widgets)

add_executable(scalewright_tests)
target_link_libraries(scalewright_tests PRIVATE scalewright_test_classes)
set_target_properties(scalewright_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(scalewright_tests scalewright)

foreach(source IN LISTS test_sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND scalewright_tests ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1" TIMEOUT 600)
endforeach()

find_package(benchmark REQUIRED)
file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(scalewright_benchmarks ${benchmark_sources})
target_link_libraries(scalewright_benchmarks PRIVATE scalewright_app benchmark::benchmark)
target_precompile_headers(scalewright_benchmarks REUSE_FROM pch_widgets)
set_target_properties(scalewright_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
