// The pages at the side: the scenes, the look and the live keys, the gauges, and the timings.
#include "panel/cards.h"

#include "platform/paths.h"
#include "report/prose.h"

#include <ctype.h>
#include <string.h>

static void show_buttons(controls *wishes) {
    requests *asked = &wishes->asked;
    asked->doublings -= gui_button("Fewer particles", 2);
    gui_tooltip("Starts again with half as many, which runs faster (-)");
    gui_same_line();
    asked->doublings += gui_button("More particles", 2);
    gui_tooltip("Starts again with twice as many, which shows finer detail (+)");
    if (gui_button("One step", 2)) {
        wishes->paused = true;
        asked->steps++;
    }
    gui_tooltip("Pauses, and takes one time step (.)");
    gui_same_line();
    asked->save_picture |= gui_button("Save a picture", 2);
    gui_tooltip("In the best quality, as a PNG file in the current folder (F12)");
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
    gui_tooltip("A smooth surface and bodies, or each particle as a sphere (V)");
    show_color_choice(dress, &source->set.fields);
    gui_tooltip("Shows a quantity on a colour map (C)");
    if (!source->set.place.flat) {
        dress->sky = (sky_kind)choose("Sky", (int)dress->sky, sky_names, SKY_COUNT);
        gui_tooltip("The backdrop and the light");
    }
    wishes->level = (quality)choose("Quality", (int)wishes->level, qualities, QUALITY_COUNT);
    gui_tooltip("Of the drawing. It leaves the physics as it is");

    float speed = (float)(dress->speed / source->given.speed);
    if (gui_slider("Speed", &speed, 1.0F / 16, 16, "%.3f x", true) && speed > 0) {
        dress->speed = speed * source->given.speed;
    }
    gui_tooltip("How fast time runs, as far as the device keeps up ([ and ])");
}

// The length of "flocks.starlings." in "flocks.starlings.speed.max", of "fluid.", or of
// "fluid.materials.oil.".
static size_t owner_length(const char *path) {
    const bool of_fluid = strncmp(path, "fluid.", 6) == 0;
    size_t length = 0;
    for (int parts = of_fluid ? 3 : 2; parts > 0 && strchr(path + length, '.'); parts--) {
        length += strcspn(path + length, ".") + 1;
    }
    return length;
}

// "speed.max" becomes "Speed max", and "surface_tension" "Surface tension".
static key_text in_words(const char *start, size_t length) {
    key_text words = key("%.*s", (int)length, start);
    for (char *at = words.text; (at = strpbrk(at, "._"));) {
        *at = ' ';
    }
    words.text[0] = (char)toupper((unsigned char)words.text[0]);
    return words;
}

// With raised powers, and "/s" for "1/s".
static key_text unit_in_print(const char *unit) {
    unit += strncmp(unit, "1/", 2) == 0;
    const char *power = strchr(unit, '^');
    const bool is_raised = power && (power[1] == '2' || power[1] == '3');
    return is_raised ? key("%.*s%s%s", (int)(power - unit), unit,
                           power[1] == '2' ? "\u00b2" : "\u00b3", power + 2)
                     : key("%s", unit);
}

// A vector has a slider for each of its components.
static void show_dial(dial *d, size_t owner) {
    const key_text words = in_words(d->key.path + owner, strlen(d->key.path + owner));
    const key_text format =
        d->is_auto ? key("automatic") : key("%%.3g %s", unit_in_print(d->key.unit).text);
    for (int axis = 0; axis < d->components; axis++) {
        char label[sizeof words + sizeof d->key.path + 8];
        snprintf(label, sizeof label, "%s %.*s##%s", words.text, d->components > 1, &"xyz"[axis],
                 d -> key.path);
        if (gui_slider(label, &d->value[axis], d->low, d->high, format.text, d->is_logarithmic)) {
            d->changed = true;
            d->is_auto = false;
        }
        gui_tooltip("%s.\nIts key is %s. Ctrl+click to type a value.", d->key.help, d->key.path);
    }
}

static void show_dials(dashboard *board) {
    for (size_t i = 0; i < board->dial_count; i++) {
        const char *path = board->dials[i].key.path, *last = board->dials[i - (i > 0)].key.path;
        const size_t owner = owner_length(path);
        if (i == 0 || owner != owner_length(last) || strncmp(path, last, owner) != 0) {
            size_t start = owner > 0 ? owner - 1 : 0;
            while (start > 0 && path[start - 1] != '.') {
                start--;
            }
            gui_heading(owner > 0 ? in_words(path + start, owner - 1 - start).text : "World");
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
    gui_fact("Interop", "%s%s", board->copy_reason ? "copy, as " : "shared",
             board->copy_reason ? board->copy_reason : "");
    gui_tooltip("Whether OpenCL writes straight into OpenGL's buffers, or through the host");
    gui_fact("Each frame", "%.1f ms stepping\n%.1f ms drawing", board->stepping_ms,
             board->drawing_ms);
    const char *const sorts[] = {sort_name(SHOAL_SORT_AUTO), sort_name(SHOAL_SORT_BITONIC),
                                 sort_name(SHOAL_SORT_RADIX), sort_name(SHOAL_SORT_COUNTING)};
    int sort = (int)board->sort;
    if (gui_choice("Sort", &sort, sorts, 4)) {
        asked->has_sort = true;
        asked->sort = (shoal_sort)sort;
    }
    gui_tooltip("Of the particles into their grid. It changes the speed, never the result");
    gui_heading("A step, stage by stage");
    show_stages(board);
}

// The newest first.
static void show_gauges(const panel_subject *subject) {
    const dashboard *board = subject->board;
    for (size_t i = board->plot_count; i-- > 0;) {
        const plot *trace = &board->plots[i];
        gui_plot(trace->name, trace->unit, trace->values, (int)trace->count, PLOT_POINTS);
    }
    if (tool_suits(TOOL_GAUGE, &subject->source->set)) {
        gui_text(GUI_QUIET, "Choose Gauge in the toolbar, and click in the water to add one.");
    } else if (board->plot_count == 0) {
        gui_text(GUI_QUIET, "This scene has no probes to plot.");
    }
}

void show_side(const panel_subject *subject, gallery *pictures) {
    static const char *const pages[PAGE_COUNT] = {"Scenes", "Settings", "Gauges", "Performance"};
    controls *wishes = subject->wishes;
    dashboard *board = subject->board;
    gui_begin_side(SIDE_WIDTH);
    gui_text(GUI_QUIET, "%s particles, %.1f s, %.0f frames/s", count_figure(board->particles).text,
             board->time, board->frames_per_second);
    for (int page = 0; page < PAGE_COUNT; page++) {
        wishes->page = gui_tab(pages[page], wishes->page == (panel_page)page) ? (panel_page)page
                                                                              : wishes->page;
    }
    gui_end_row();
    gui_begin_page(pages[wishes->page]);
    if (wishes->page == PAGE_SCENES) {
        show_gallery(subject, pictures);
    } else if (wishes->page == PAGE_SETTINGS) {
        show_buttons(wishes);
        gui_heading("Look");
        show_look(subject->source, wishes);
        show_dials(board);
    } else if (wishes->page == PAGE_GAUGES) {
        show_gauges(subject);
    } else {
        show_performance(board, &wishes->asked);
    }
    gui_end_page();
    gui_end_card();
}
