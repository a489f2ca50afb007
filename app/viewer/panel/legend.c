#include "panel/cards.h"

#include "input/number.h"

enum { MOST_NAMES = 12 };

static void show_color_map(const look *dress) {
    static const char *const titles[] = {[QUANTITY_SPEED] = "Speed, m/s",
                                         [QUANTITY_PRESSURE] = "Pressure, Pa",
                                         [QUANTITY_DENSITY] = "Density, kg/m\u00b3"};
    const number_text numbers[] = {number_rounded(dress->low, 6),
                                   number_rounded((dress->low + dress->high) / 2, 6),
                                   number_rounded(dress->high, 6)};
    const char *const ticks[] = {numbers[0].text, numbers[1].text, numbers[2].text};
    const shown_field *field = &dress->field;
    if (dress->color_by == QUANTITY_FIELD) {
        const char *bar = field->is_length ? "|" : "";
        gui_text(GUI_PLAIN, "%s%s%s%s%s", bar, field->name, bar, *field->unit ? ", " : "",
                 field->unit);
    } else {
        gui_text(GUI_PLAIN, "%s", titles[dress->color_by]);
    }
    gui_gradient(color_map->raw, COLOR_MAP_STOPS, ticks, 3);
}

static void show_groups(const scenery *set) {
    if (set->place.has_fluid) {
        gui_swatch(group_colors[0].raw, "fluid");
    }
    for (size_t i = 0; i < set->flock_count && i < MOST_NAMES; i++) {
        gui_swatch(group_colors[1 + i % (GROUP_COLORS - 1)].raw, set->flocks[i].name);
    }
    if (set->flock_count > MOST_NAMES) {
        gui_text(GUI_QUIET, "and %zu more", set->flock_count - MOST_NAMES);
    }
}

void show_legend(const studio *source) {
    if (!look_is_colored(&source->dress)) {
        return;
    }
    gui_begin_card("legend", 1, 1, 0, false);
    if (quantity_is_measured(source->dress.color_by)) {
        show_color_map(&source->dress);
    } else if (source->dress.color_by == QUANTITY_GROUP) {
        show_groups(&source->set);
    } else {
        gui_text(GUI_PLAIN, "One colour for each cell of the neighbour grid");
    }
    gui_end_card();
}

void caption_draw(caption **legend, const studio *source, int width, int height) {
    if (!look_is_colored(&source->dress)) {
        return;
    }
    const bool is_new = !gui_has_size(*legend, width, height);
    if (is_new) {
        gui_destroy(*legend);
        *legend = gui_create(NULL, width, height);
    }
    // A new card spends its first frame unseen, measuring itself.
    for (int frames = is_new ? 2 : 1; *legend && frames > 0; frames--) {
        gui_begin_frame(*legend);
        show_legend(source);
        gui_end_frame(*legend);
    }
}

void caption_free(caption *legend) {
    gui_destroy(legend);
}
