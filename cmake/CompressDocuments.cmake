# CPack runs this on the staged files. Debian wants man pages and the changelog compressed, without a time stamp.
file(GLOB_RECURSE documents "${CPACK_TEMPORARY_DIRECTORY}/*/gameproof.1" "${CPACK_TEMPORARY_DIRECTORY}/*/changelog")
execute_process(COMMAND gzip --best --no-name ${documents} COMMAND_ERROR_IS_FATAL ANY)
