# What release 0.1.0 promised. A failure here is mended in src/, never by changing these tests.
add_test(NAME release.commands COMMAND Python3::Interpreter -B promises.py --gameproof $<TARGET_FILE:gameproof>
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME release.can_fail COMMAND Python3::Interpreter -B promises_test.py
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(user_program user_program.cpp)
target_link_libraries(user_program PRIVATE gameproof::gameproof)
gameproof_compile_options(user_program)
add_test(NAME release.library COMMAND user_program WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
