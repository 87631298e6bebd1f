/* Calls into a shared library that a machine may lack, and that is therefore loaded by name. */
#ifndef HB_GPU_LIBRARY_CUH
#define HB_GPU_LIBRARY_CUH

#include <dlfcn.h>

/* For a function that returns a status. Its parameters must have exactly the arguments' types. -1
 * if the library has no such function. */
template <typename... Arguments>
int hb_library_call(void *library, const char *name, Arguments... arguments) {
    auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
    return function ? function(arguments...) : -1;
}

#endif
