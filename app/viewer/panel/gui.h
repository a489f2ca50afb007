// The little of Dear ImGui that the viewer uses, for C. Lengths are in ems.
#ifndef VIEWER_PANEL_GUI_H
#define VIEWER_PANEL_GUI_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "compute/text.h"

struct GLFWwindow;
typedef struct gui gui;

// With a window it takes that window's input. With NULL it only draws, for pictures of this size.
gui *gui_create(struct GLFWwindow *handle, int width, int height);
void gui_destroy(gui *g);
bool gui_has_size(const gui *g, int width, int height);
// Wherever it is: a list has dropped down.
bool gui_takes_mouse(const gui *g);
bool gui_takes_keys(const gui *g);

// All that follows goes between these two. The end draws all but the docks onto the bound
// framebuffer.
void gui_begin_frame(gui *g);
void gui_end_frame(gui *g);

// A card's place in the picture: 0 is left or top, 0.5 the middle, 1 right or bottom. A width of 0
// fits the text.
void gui_begin_card(const char *name, float x, float y, float width, bool interactive);
void gui_end_card(void);
void gui_heading(const char *title);
void gui_same_line(void);

typedef enum gui_tone { GUI_PLAIN, GUI_QUIET, GUI_ACCENT, GUI_ALARM } gui_tone;

PRINTF_LIKE(2) void gui_text(gui_tone tone, const char *format, ...);
// A quiet label with its value beside it.
PRINTF_LIKE(2) void gui_fact(const char *label, const char *format, ...);
// For the widget before it.
PRINTF_LIKE(1) void gui_tooltip(const char *format, ...);

// These return whether the user pressed or changed them. Text after "##" in a label is not shown.
bool gui_button(const char *label, int per_row);
bool gui_choice(const char *label, int *chosen, const char *const *names, int count);
bool gui_slider(const char *label, float *value, float low, float high, const char *format,
                bool logarithmic);

void gui_bar(const char *label, float share, const char *value);
void gui_plot(const char *label, const char *unit, const float *values, int count, int capacity);
// Colours are red, green and blue in turn. The ticks are spread evenly under the gradient.
void gui_gradient(const float *colors, int stop_count, const char *const *ticks, int tick_count);
void gui_swatch(const float color[3], const char *label);

// ---- gui_docks.cpp: what lies beside the picture

// The shares of the window's width and height that the last frame's docks have left.
void gui_picture_shares(const gui *g, float *across, float *upward);
float gui_window_width(const gui *g);

// The toolbar comes first. End either with gui_end_card.
void gui_begin_toolbar(int buttons);
void gui_begin_side(float width);
// The rest of the side, which scrolls. End it before the side.
void gui_begin_page(const char *name);
void gui_end_page(void);

// These follow each other along the toolbar, and go on below where it is full.
//
// An icon is strokes on a grid of 20 by 20, with y down. Each is a letter and its numbers: L, a
// line through points; C and D, a circle and a disc by centre and radius; A, an arc, with two
// angles too.
bool gui_icon_button(const char *icon, const char *label, gui_tone tone, bool is_chosen);
// Before a group of so many of those: a small gap, or what puts them at the right end.
void gui_icon_group(int count, bool at_the_end);
// These make up a row of their own, and the text wraps in what the others leave.
bool gui_tab(const char *label, bool is_chosen);
bool gui_short_slider(const char *name, float *value, float low, float high, const char *format);
void gui_hint(const char *words);
// Ends such a row where it has no hint.
void gui_end_row(void);

// A picture of 16 by 9 with its label. Without a texture it is blank.
bool gui_tile(unsigned texture, const char *label, bool is_chosen, int per_row);

// ---- gui_redraw.cpp

// Just before gui_end_frame. Brings the docks up to date in the bound framebuffer, which has the
// window's size, and is blank or as the last call left it.
void gui_redraw_docks(gui *g, bool is_blank);

// ---- gui_marks.cpp: what is drawn on it. Points are x and y, in its heights from its centre.

void gui_mark_line(const float *points, int count, gui_tone tone, bool is_closed);
void gui_mark_label(const float point[2], gui_tone tone, const char *words);
void gui_show_hand_cursor(void);

#ifdef __cplusplus
}
#endif

#endif
