autocmd BufNewFile,BufRead *.game setfiletype gameproof
