# What other projects get: gameproof::gameproof, gameproof::cli and gameproof_add_checks(), the same from an
# installed package as from FetchContent.

# One archive with every layer inside, so that the layers are no part of the promise.
file(GLOB api_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/api/*.cpp)
add_library(gameproof_api STATIC ${api_sources})
foreach(layer core language evaluator smt automata discovery lists endless periods checker lean report)
  target_sources(gameproof_api PRIVATE $<TARGET_OBJECTS:gameproof_${layer}>)
endforeach()
target_include_directories(gameproof_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Only the worker calls Z3, but a program that calls Z3 itself may rely on this target to link it.
target_link_libraries(gameproof_api PRIVATE $<BUILD_INTERFACE:gameproof_report> $<BUILD_INTERFACE:PkgConfig::Z3>)
gameproof_compile_options(gameproof_api)
set_target_properties(gameproof_api PROPERTIES OUTPUT_NAME gameproof EXPORT_NAME gameproof)
set_target_properties(gameproof PROPERTIES EXPORT_NAME cli)

add_library(gameproof::gameproof ALIAS gameproof_api)
add_executable(gameproof::cli ALIAS gameproof)
include(${CMAKE_CURRENT_LIST_DIR}/GameproofChecks.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The archive suits the very libraries that it was built with, so the package names those and searches for none.
# A project that only runs checks then needs no compiler.
get_target_property(fmt_library fmt::fmt LOCATION)
target_link_libraries(gameproof_api INTERFACE
                      "$<INSTALL_INTERFACE:${Z3_LINK_LIBRARIES};${GMP_LINK_LIBRARIES};${fmt_library};-pthread>")

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gameproof)
install(TARGETS gameproof gameproof_api EXPORT gameproof INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gameproof NAMESPACE gameproof:: FILE gameproofTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(gameproofConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/gameproofConfig.cmake cmake/GameproofChecks.cmake ${PROJECT_BINARY_DIR}/gameproofConfigVersion.cmake
        DESTINATION ${package_folder})
install(DIRECTORY include/gameproof TYPE INCLUDE)
# For systems that forbid running the embedded copy. It also tells dpkg-shlibdeps that the package needs Z3.
install(PROGRAMS $<TARGET_FILE:gameproof_worker> DESTINATION libexec/gameproof)

install(DIRECTORY proofs DESTINATION ${CMAKE_INSTALL_DATADIR}/gameproof FILES_MATCHING PATTERN *.game)
install(DIRECTORY lean DESTINATION ${CMAKE_INSTALL_DATADIR}/gameproof PATTERN .lake EXCLUDE
        PATTERN lake-manifest.json EXCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(FILES packaging/changelog packaging/copyright TYPE DOC)
install(FILES packaging/gameproof.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/gameproof.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME gameproof)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gameproof project")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/CompressDocuments.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Write a game's rules and what you believe about it. gameproof proves it for
every position, or shows the smallest position where it fails.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgmp-dev, libz3-dev")  # To link with the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cvc5")
include(${CMAKE_CURRENT_LIST_DIR}/InstallEditors.cmake)
include(CPack)
