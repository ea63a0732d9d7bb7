function(add_engine name)
    add_executable(${name} engine.cpp)
    target_compile_options(${name} PRIVATE -Os ${quick_compile} ${ARGN})
    # Of the copies of a template, the linker keeps the first, which must not be one that was compiled for size.
    target_link_libraries(${name} PRIVATE -Wl,--whole-archive matrix prep markers -Wl,--no-whole-archive session)
    target_link_options(${name} PRIVATE ${release_link} ${ARGN} -sEXPORT_NAME=createEngine -sDYNAMIC_EXECUTION=0
                        -sENVIRONMENT=worker,node -lworkerfs.js -lnodefs.js -sFORCE_FILESYSTEM
                        -sEXPORTED_RUNTIME_METHODS=FS -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sMEMORY_GROWTH_GEOMETRIC_CAP=16MB
                        -Wl,--wrap=emscripten_get_heap_max)
    # A browser optimises a function only between its calls, so the inner ones must stay apart from their loops.
    # With -O3, a second round of the optimiser would join them after all. The standard library is compiled for
    # size, so its smallest functions are inlined here.
    target_link_options(${name} PRIVATE $<$<NOT:$<BOOL:${QUICK_LINK}>>:-O2> -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40,--always-inline-max-function-size=14)
endfunction()

add_engine(engine -pthread)
add_engine(engine-single)
