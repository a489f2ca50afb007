// The flock models that a scene can choose from.
#include "models/flocks/model.h"

// clang-format off
#define FLOCK_MODELS(X) \
    X(reynolds)         \
    X(vicsek)           \
    X(couzin)           \
    X(active)           \
    X(custom)
// clang-format on

#define DECLARE(name) extern const flock_model name##_model;
FLOCK_MODELS(DECLARE)

#define LIST(name) &name##_model.is,
const key_variant *const flock_models[] = {FLOCK_MODELS(LIST) NULL};
