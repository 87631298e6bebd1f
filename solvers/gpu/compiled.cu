#include "core/memory.h"

#ifdef __CUDACC__

#include "gpu/compiled.cuh"
#include "gpu/library.cuh"

#include <stdlib.h>

namespace {

enum { MAX_DYNAMIC_SHARED_BYTES = 8 }; /* the driver's number for that attribute */

bool check(hb_gpu *gpu, int code, const char *action) {
    /* The driver numbers its errors as the runtime does. */
    return hb_gpu_check(gpu, code < 0 ? cudaErrorSharedObjectSymbolNotFound : (cudaError_t)code,
                        action);
}

/* It stays loaded, as CUDA itself does. */
void *open_nvrtc(hb_gpu *gpu) {
    char path[64];
    const int folder = snprintf(path, sizeof path, "/usr/local/cuda/lib64/");
    snprintf(path + folder, sizeof path - folder, "libnvrtc.so.%d", CUDART_VERSION / 1000);
    void *library = dlopen(path + folder, RTLD_NOW | RTLD_NODELETE);
    library = library ? library : dlopen(path, RTLD_NOW | RTLD_NODELETE);
    if (!library) {
        hb_error_set(&gpu->run->error, HB_ERROR_UNAVAILABLE,
                     "NVRTC is absent: put the CUDA toolkit's %s on the library path",
                     path + folder);
        gpu->failed = true;
    }
    return library;
}

/* NVRTC's code and its log are both fetched this way. The caller frees what it returns. */
char *fetch(hb_gpu *gpu, void *nvrtc, void *program, const char *size_function,
            const char *function) {
    size_t size = 0;
    if (hb_library_call(nvrtc, size_function, program, &size) != 0)
        return nullptr;
    auto *bytes = static_cast<char *>(hb_allocate(size + 1, 1, &gpu->run->error));
    if (bytes && hb_library_call(nvrtc, function, program, bytes) == 0)
        return bytes;
    free(bytes);
    return nullptr;
}

char *compile(hb_gpu *gpu, void *nvrtc, const char *source) {
    char architecture[32];
    snprintf(architecture, sizeof architecture, "-arch=sm_%u%u",
             hb_gpu_attribute(gpu, cudaDevAttrComputeCapabilityMajor),
             hb_gpu_attribute(gpu, cudaDevAttrComputeCapabilityMinor));
    const char *options[] = {architecture, "--no-cache"}, **none = nullptr;
    void *program = nullptr;
    int major = 0, minor = 0;
    char *code = nullptr;
    /* From 12.9 on it keeps what it compiled, which would spare a repetition its work. */
    if (hb_library_call(nvrtc, "nvrtcVersion", &major, &minor) == 0 &&
        hb_library_call(nvrtc, "nvrtcCreateProgram", &program, source, "kernel.cu", 0, none,
                        none) == 0 &&
        hb_library_call(nvrtc, "nvrtcCompileProgram", program, 100 * major + minor >= 1209 ? 2 : 1,
                        options) == 0)
        code = fetch(gpu, nvrtc, program, "nvrtcGetCUBINSize", "nvrtcGetCUBIN");
    if (!code) {
        /* An NVRTC that is older than the device, or half installed, is the usual cause. */
        char *log = program
                        ? fetch(gpu, nvrtc, program, "nvrtcGetProgramLogSize", "nvrtcGetProgramLog")
                        : nullptr;
        hb_error_set(&gpu->run->error, HB_ERROR_UNAVAILABLE,
                     "NVRTC cannot compile the kernel: %.900s", log ? log : "");
        gpu->failed = true;
        free(log);
    }
    if (program)
        hb_library_call(nvrtc, "nvrtcDestroyProgram", &program);
    return code;
}

} // namespace

/* The runtime can load such code only from CUDA 12.8 on, so the driver is asked. */
bool hb_compiled_open(hb_compiled *program, hb_gpu *gpu, const char *source, const char *name,
                      size_t shared_bytes) {
    *program = {dlopen("libcuda.so.1", RTLD_NOW), nullptr, nullptr, (unsigned)shared_bytes};
    void *nvrtc =
        check(gpu, program->driver ? 0 : -1, "loading the driver") ? open_nvrtc(gpu) : nullptr;
    if (!nvrtc)
        return false;
    char *code = compile(gpu, nvrtc, source);
    dlclose(nvrtc);
    const char *action = "loading a compiled kernel";
    const bool loaded =
        code &&
        check(gpu, hb_library_call(program->driver, "cuModuleLoadData", &program->module, code),
              action) &&
        check(gpu,
              hb_library_call(program->driver, "cuModuleGetFunction", &program->kernel,
                              program->module, name),
              action) &&
        check(gpu,
              hb_library_call(program->driver, "cuFuncSetAttribute", program->kernel,
                              (int)MAX_DYNAMIC_SHARED_BYTES, (int)shared_bytes),
              action);
    free(code);
    return loaded;
}

void hb_compiled_close(hb_compiled *program, hb_gpu *gpu) {
    if (program->module)
        check(gpu, hb_library_call(program->driver, "cuModuleUnload", program->module),
              "unloading a kernel");
    if (program->driver)
        dlclose(program->driver);
}

void hb_compiled_launch(const hb_compiled *program, hb_gpu *gpu, dim3 grid, unsigned threads,
                        void **arguments) {
    if (!gpu->failed)
        check(gpu,
              hb_library_call(program->driver, "cuLaunchKernel", program->kernel, grid.x, grid.y,
                              grid.z, threads, 1U, 1U, program->shared_bytes, gpu->stream,
                              arguments, static_cast<void **>(nullptr)),
              "launching a kernel");
}

#endif
