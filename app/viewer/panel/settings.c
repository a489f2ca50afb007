// The panel itself: the scene, its look, its live keys, its probes and the timings.
#include "panel/cards.h"

#include "platform/paths.h"
#include "report/prose.h"

#include <string.h>

static void show_scene_choice(const panel_subject *subject) {
    const playlist *scenes = subject->scenes;
    const char *names[MOST_SCENES + 1];
    for (size_t i = 0; i < scenes->count; i++) {
        names[i] = path_name(playlist_name(scenes, i));
    }
    int chosen = (int)scenes->current;
    if (gui_choice("Scene", &chosen, names, (int)scenes->count)) {
        subject->wishes->asked.has_scene = true;
        subject->wishes->asked.scene = (size_t)chosen;
    }
    const char *summary = playlist_summary(scenes, scenes->current);
    if (*summary) {
        gui_tooltip("%s", summary);
    }
}

static void show_buttons(controls *wishes) {
    requests *asked = &wishes->asked;
    wishes->paused ^= gui_button(wishes->paused ? "Play###pause" : "Pause###pause", 3);
    gui_same_line();
    if (gui_button("Step", 3)) {
        wishes->paused = true;
        asked->steps++;
    }
    gui_same_line();
    asked->restart |= gui_button("Restart", 3);

    asked->doublings -= gui_button("Halve", 3);
    gui_same_line();
    asked->doublings += gui_button("Double", 3);
    gui_same_line();
    asked->save_scene |= gui_button("Save", 3);
    gui_tooltip("Saves the current settings as a scene file in the current folder");
}

static int choose(const char *label, int current, const char *const *names, int count) {
    gui_choice(label, &current, names, count);
    return current;
}

static void show_color_choice(look *dress, const field_list *fields) {
    enum { NOTHING, FIRST_QUANTITY, FIRST_FIELD = FIRST_QUANTITY + QUANTITY_FIELD };
    const char *names[FIRST_FIELD + MOST_FIELDS] = {"nothing"};
    const int count = FIRST_FIELD + (int)fields->count;
    int chosen = NOTHING;
    for (int i = FIRST_QUANTITY; i < count; i++) {
        names[i] = i < FIRST_FIELD ? quantity_names[i - FIRST_QUANTITY]
                                   : fields->items[i - FIRST_FIELD].name;
        chosen =
            look_is_colored(dress) && strcmp(names[i], look_color_name(dress)) == 0 ? i : chosen;
    }
    if (!gui_choice("Colour by", &chosen, names, count)) {
        return;
    }
    if (chosen >= FIRST_FIELD) {
        look_choose_field(dress, fields->items[chosen - FIRST_FIELD]);
    } else if (chosen >= FIRST_QUANTITY) {
        look_choose_quantity(dress, (quantity)(chosen - FIRST_QUANTITY));
    } else {
        look_choose_quantity(dress, QUANTITY_SPEED);
        look_choose_style(dress, STYLE_SURFACE);
    }
}

static void show_look(studio *source, controls *wishes) {
    static const char *const qualities[QUALITY_COUNT] = {"fast", "good", "best"};
    look *dress = &source->dress;
    look_choose_style(dress,
                      (particle_style)choose("Style", (int)dress->style, style_names, STYLE_COUNT));
    show_color_choice(dress, &source->set.fields);
    if (!source->set.place.flat) {
        dress->sky = (sky_kind)choose("Sky", (int)dress->sky, sky_names, SKY_COUNT);
    }
    wishes->level = (quality)choose("Quality", (int)wishes->level, qualities, QUALITY_COUNT);

    float speed = (float)(dress->speed / source->given.speed);
    if (gui_sliders("Speed", &speed, 1, 1.0F / 16, 16, "%.3f x", true) && speed > 0) {
        dress->speed = speed * source->given.speed;
    }
}

// The length of "flocks.starlings." in "flocks.starlings.speed.max", or of "fluid.".
static size_t owner_length(const char *path) {
    const char *first = strchr(path, '.');
    const char *second = first && strncmp(path, "fluid.", 6) != 0 ? strchr(first + 1, '.') : NULL;
    return second ? (size_t)(second - path) + 1 : first ? (size_t)(first - path) + 1 : 0;
}

static void show_dial(dial *d, size_t owner) {
    char label[2 * sizeof d->key.path + 2];
    snprintf(label, sizeof label, "%s##%s", d->key.path + owner, d->key.path);
    if (gui_sliders(label, d->value, d->components, d->low, d->high, d->is_auto ? "auto" : "%.3g",
                    d->is_logarithmic)) {
        d->changed = true;
        d->is_auto = false;
    }
    gui_tooltip("%s%s%s\n%s\nCtrl+click to type a value", d->key.path, *d->key.unit ? ", " : "",
                d->key.unit, d->key.help);
}

static void show_dials(dashboard *board) {
    for (size_t i = 0; i < board->dial_count; i++) {
        const char *path = board->dials[i].key.path;
        const size_t owner = owner_length(path);
        const char *last = i > 0 ? board->dials[i - 1].key.path : "";
        if (owner > 0 && strncmp(path, last, owner) != 0) {
            gui_text(GUI_ACCENT, "%.*s", (int)owner - 1, path);
        } else if (owner == 0 && owner_length(last) > 0) {
            gui_text(GUI_ACCENT, "scene");
        }
        show_dial(&board->dials[i], owner);
    }
}

static void show_stages(const dashboard *board) {
    double total = 0;
    for (size_t i = 0; i < board->stage_count; i++) {
        total += board->stages[i].ms;
    }
    for (size_t i = 0; i < board->stage_count && total > 0; i++) {
        char value[32];
        snprintf(value, sizeof value, "%.3f ms", board->stages[i].ms);
        gui_bar(board->stages[i].name, (float)(board->stages[i].ms / total), value);
    }
}

static void show_performance(const dashboard *board, requests *asked) {
    gui_fact("Device", "%s", board->device);
    gui_fact("Each frame", "%.1f ms stepping\n%.1f ms drawing", board->stepping_ms,
             board->drawing_ms);
    const char *const sorts[] = {sort_name(SHOAL_SORT_AUTO), sort_name(SHOAL_SORT_BITONIC),
                                 sort_name(SHOAL_SORT_RADIX), sort_name(SHOAL_SORT_COUNTING)};
    int sort = (int)board->sort;
    if (gui_choice("Sort", &sort, sorts, 4)) {
        asked->has_sort = true;
        asked->sort = (shoal_sort)sort;
    }
    show_stages(board);
}

void show_settings(const panel_subject *subject) {
    dashboard *board = subject->board;
    gui_begin_card("settings", 0, 0, 19.5F, true);
    show_scene_choice(subject);
    gui_fact("Particles", "%s", count_figure(board->particles).text);
    gui_fact("Time", "%.2f s", board->time);
    gui_fact("Frame rate", "%.0f a second", board->frames_per_second);
    gui_fact("Interop", "%s", board->copy_reason ? "copy" : "shared");
    gui_tooltip("%s", board->copy_reason ? board->copy_reason
                                         : "OpenCL writes straight into OpenGL's buffers");
    show_buttons(subject->wishes);

    if (gui_section("Look", false)) {
        show_look(subject->source, subject->wishes);
    }
    if (board->dial_count > 0 && gui_section("Parameters", false)) {
        show_dials(board);
    }
    subject->wishes->show_stages = gui_section("Performance", false);
    if (subject->wishes->show_stages) {
        show_performance(board, &subject->wishes->asked);
    }
    if (board->plot_count > 0 && gui_section("Probes", board->plot_count <= 3)) {
        for (size_t i = 0; i < board->plot_count; i++) {
            gui_plot(board->plots[i].name, board->plots[i].values, (int)board->point_count);
        }
    }
    gui_text(GUI_QUIET, "H lists the keys. Tab hides this.");
    gui_end_card();
}
