include(${CMAKE_CURRENT_LIST_DIR}/gameproofTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/GameproofChecks.cmake)
