// Choosing the kernel for this processor.
#include "place/kernel.h"

const fol_kernel *fol_choose_kernel(uint32_t max_lanes) {
#ifdef FOL_X86_KERNELS
  if (max_lanes >= 16 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    return &fol_kernel_16;
  if (max_lanes >= 8 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2"))
    return &fol_kernel_8;
#endif
  return max_lanes >= 4 ? &fol_kernel_4 : &fol_kernel_1;
}
