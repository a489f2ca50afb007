// The cards that lie over the picture. Each goes between gui_begin_frame and gui_end_frame.
#ifndef VIEWER_PANEL_CARDS_H
#define VIEWER_PANEL_CARDS_H

#include "panel/gui.h"
#include "panel/panel.h"

void show_settings(const panel_subject *subject);
// Nothing unless the particles are coloured by something.
void show_legend(const studio *source);

#endif
