// Three-dimensional textures to draw into, with a geometry shader that chooses the layer.
#ifndef VIEWER_GL_VOLUME_H
#define VIEWER_GL_VOLUME_H

#include "gl/gl.h"

// Zero-initialise it. It is filtered, and its faces go on for ever.
typedef struct volume {
    GLuint framebuffer, texture;
    int cells[3];
    GLenum format;
} volume;

// Makes the texture, unless it already has this size.
void volume_fit(volume *v, const int cells[3], GLenum format);
// Makes it repeat beyond its faces.
void volume_repeat(const volume *v);
void volume_free(volume *v);

// Draws into it from now on.
void volume_bind(const volume *v);
// Runs the current program, which has shaders/water/layer.vert and .geom, on all its cells.
void volume_cover(const volume *v, GLuint no_vertices);
// As set_texture.
void set_volume(const char *name, int unit, const volume *v);

#endif
