#include "gl/volume.h"

#include "gl/program.h"

#include <string.h>

static void wrap_bound(GLint mode) {
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_S, mode);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, mode);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, mode);
}

void volume_fit(volume *v, const int cells[3], GLenum format) {
    if (memcmp(v->cells, cells, sizeof v->cells) == 0 && v->format == format) {
        return;
    }
    volume_free(v);
    memcpy(v->cells, cells, sizeof v->cells);
    v->format = format;
    glGenTextures(1, &v->texture);
    glBindTexture(GL_TEXTURE_3D, v->texture);
    glTexImage3D(GL_TEXTURE_3D, 0, (GLint)format, cells[0], cells[1], cells[2], 0, GL_RGBA,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    wrap_bound(GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &v->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, v->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, v->texture, 0);
}

void volume_repeat(const volume *v) {
    glBindTexture(GL_TEXTURE_3D, v->texture);
    wrap_bound(GL_REPEAT);
}

void volume_free(volume *v) {
    glDeleteFramebuffers(1, &v->framebuffer);
    glDeleteTextures(1, &v->texture);
    *v = (volume){0};
}

void volume_bind(const volume *v) {
    glBindFramebuffer(GL_FRAMEBUFFER, v->framebuffer);
    glViewport(0, 0, v->cells[0], v->cells[1]);
}

void volume_cover(const volume *v, GLuint no_vertices) {
    volume_bind(v);
    glBindVertexArray(no_vertices);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, v->cells[2]);
}

void set_volume(const char *name, int unit, const volume *v) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_3D, v->texture);
    set_int(name, unit);
}
