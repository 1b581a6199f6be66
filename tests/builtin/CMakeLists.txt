foliage_test(models foliage_builtin foliage_internals)
foliage_test(valley foliage_builtin foliage_internals)
foliage_test(memory foliage_builtin)
target_link_options(test_builtin_memory PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
