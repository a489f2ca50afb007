// Textures to draw into.
#ifndef VIEWER_GL_TARGET_H
#define VIEWER_GL_TARGET_H

#include "gl/gl.h"

// Zero-initialise it. With only a size, it is the window.
typedef struct target {
    GLuint framebuffer, color, depth;
    int width, height;
    GLenum format;
} target;

// Leaves the texture bound. Formats with 32-bit channels are not filtered; the others are.
GLuint texture_create(GLenum format, int width, int height);

// Makes the textures, unless they already have this size.
void target_fit(target *t, int width, int height, GLenum format, bool with_depth);
void target_free(target *t);

// Draws into the target from now on, with its own depth if it has one.
void target_bind(const target *t);
// The same, with the depth of another target of its size.
void target_bind_with_depth(const target *t, const target *lender);
// Binds the target and fills every channel with `value`.
void target_clear(const target *t, float value);
void target_clear_depth(const target *t);
// Scales the colour of one onto the other.
void target_copy(const target *from, const target *to);

#endif
