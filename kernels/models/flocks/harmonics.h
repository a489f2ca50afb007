// The nine real spherical harmonics up to l = 2, on the host and on the device.
#ifndef KERNELS_MODELS_FLOCKS_HARMONICS_H
#define KERNELS_MODELS_FLOCKS_HARMONICS_H

enum { HARMONICS = 9 };

// Of a unit vector.
static inline void harmonics_of(float x, float y, float z, float values[HARMONICS]) {
    values[0] = 0.28209479f; // sqrt(1 / 4 pi)
    values[1] = 0.48860251f * y;
    values[2] = 0.48860251f * z;
    values[3] = 0.48860251f * x;
    values[4] = 1.09254843f * x * y;
    values[5] = 1.09254843f * y * z;
    values[6] = 0.31539157f * (3 * z * z - 1);
    values[7] = 1.09254843f * x * z;
    values[8] = 0.54627422f * (x * x - y * y);
}

// A_l of harmonic k, for the lobe max(cos, 0).
static inline float lobe_factor(int k) {
    return 3.14159265f * (k == 0 ? 1 : k < 4 ? 2.0f / 3 : 0.25f);
}

#endif
