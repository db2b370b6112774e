# The worker is the only program that links Z3. The smt layer carries a copy of it, and runs that as a child process.
add_executable(gameproof_worker ${PROJECT_SOURCE_DIR}/src/smt/solver/worker/main.cpp)
target_include_directories(gameproof_worker PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gameproof_worker PRIVATE PkgConfig::Z3)
target_link_options(gameproof_worker PRIVATE -s)  # Stripped now, so that an installed copy has the same bytes.
gameproof_compile_options(gameproof_worker)
if(GAMEPROOF_SANITIZE)  # AddressSanitizer cannot see into Z3, and its allocator makes Z3 several times slower.
  target_compile_options(gameproof_worker PRIVATE -fno-sanitize=address)
  target_link_options(gameproof_worker PRIVATE -fno-sanitize=address)
endif()
set_target_properties(gameproof_worker PROPERTIES OUTPUT_NAME gameproof-z3)

set(image ${PROJECT_BINARY_DIR}/worker_image.cpp)
add_custom_command(OUTPUT ${image} DEPENDS gameproof_worker ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:gameproof_worker> -DSOURCE=${image}
                           -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
target_sources(gameproof_smt PRIVATE ${image})
