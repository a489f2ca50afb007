// The keys and the mouse's gestures, declared once for the input and for the help.
#ifndef VIEWER_WINDOW_SHORTCUTS_H
#define VIEWER_WINDOW_SHORTCUTS_H

#include "controls/controls.h"

extern const shortcut shortcuts[];
extern const size_t shortcut_count;

#endif
