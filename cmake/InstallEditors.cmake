# Highlighting and the VS Code extension's source.

# Under /usr, Debian's vim and neovim each look in one of these by themselves.
foreach(folder vim/vimfiles nvim/site)
  install(DIRECTORY editors/vim/ DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endforeach()

install(DIRECTORY editors DESTINATION ${CMAKE_INSTALL_DATADIR}/gameproof PATTERN node_modules EXCLUDE
        PATTERN package-lock.json EXCLUDE PATTERN *.vsix EXCLUDE)
