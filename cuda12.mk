# make test-cuda12: compiles every kernel to PTX with CUDA 12.0, the oldest toolkit that we support.
# micromamba and pip download that toolkit into $(BUILD)/cuda12/.

OLDEST_CUDA = $(abspath $(BUILD))/cuda12/toolkit
OLDEST_CUDA_PTX = $(patsubst %,$(BUILD)/cuda12/%.ptx,$(filter %.cu,$(LIBRARY) $(TESTS)))

.PHONY: test-cuda12

test-cuda12: $(OLDEST_CUDA_PTX)
	@echo "test-cuda12: passed"

$(BUILD)/cuda12/installed: | need-test-cuda12
	@mkdir -p $(@D); echo "FETCH CUDA 12.0"
	@{ micromamba create -y -p "$(OLDEST_CUDA)" -c conda-forge \
	        cuda-nvcc-impl=12.0 cuda-cudart-dev=12.0 cuda-cccl=12.0 && \
	    python3 -m pip install --no-deps --target "$(OLDEST_CUDA)/pip" nvidia-curand-cu12==10.3.1.124; \
	} $(QUIETLY)
	@touch $@

$(BUILD)/cuda12/%.ptx: % $(HEADERS) $(BUILD)/cuda12/installed
	@mkdir -p $(@D); echo "PTX   $<"
	@"$(OLDEST_CUDA)/bin/nvcc" -std=c++17 -arch=sm_50 $(INCLUDES) \
	    -I"$(OLDEST_CUDA)/targets/x86_64-linux/include" -I"$(OLDEST_CUDA)/pip/nvidia/curand/include" \
	    -ptx $< -o $@
