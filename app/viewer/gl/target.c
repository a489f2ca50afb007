#include "gl/target.h"

GLuint texture_create(GLenum format, int width, int height) {
    const bool is_depth = format == GL_DEPTH_COMPONENT32F;
    const bool exact = is_depth || format == GL_R32F || format == GL_RG32F || format == GL_RGBA32F;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    if (format == GL_RGBA8 && gl_is_software()) { // in the only order that llvmpipe scales quickly
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    } else {
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                     is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, exact ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, exact ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void target_fit(target *t, int width, int height, GLenum format, bool with_depth) {
    width = width > 1 ? width : 1;
    height = height > 1 ? height : 1;
    if (t->width == width && t->height == height && t->format == format) {
        return;
    }
    target_free(t);
    t->width = width;
    t->height = height;
    t->format = format;
    t->color = texture_create(format, width, height);
    t->depth = with_depth ? texture_create(GL_DEPTH_COMPONENT32F, width, height) : 0;
    glGenFramebuffers(1, &t->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, t->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, t->color, 0);
}

void target_free(target *t) {
    glDeleteFramebuffers(1, &t->framebuffer);
    glDeleteTextures(1, &t->color);
    glDeleteTextures(1, &t->depth);
    *t = (target){0};
}

void target_bind(const target *t) {
    target_bind_with_depth(t, t);
}

void target_bind_with_depth(const target *t, const target *lender) {
    glBindFramebuffer(GL_FRAMEBUFFER, t->framebuffer);
    if (t->framebuffer) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, lender->depth,
                               0);
    }
    glViewport(0, 0, t->width, t->height);
}

void target_clear(const target *t, float value) {
    target_bind(t);
    glClearBufferfv(GL_COLOR, 0, (const float[]){value, value, value, value});
}

void target_clear_depth(const target *t) {
    target_bind(t);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void target_copy(const target *from, const target *to) {
    const bool same_size = from->width == to->width && from->height == to->height;
    target_bind(to);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height,
                      GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
}
