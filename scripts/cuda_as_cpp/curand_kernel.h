/* See device.h. */
#pragma GCC system_header
struct curandStatePhilox4_32_10_t {};
void curand_init(uint64_t seed, uint64_t stream, uint64_t offset,
                 curandStatePhilox4_32_10_t *state);
unsigned curand(curandStatePhilox4_32_10_t *state);
