#include "geometry/box_tree.h"

#include <stdlib.h>

enum { LEAF_ITEMS = 8 };

static int compare_keys(const void *a, const void *b) {
    const boxed *one = a, *other = b;
    const bool is_after =
        one->key > other->key || (one->key == other->key && one->index > other->index);
    return is_after ? 1 : -1;
}

// Halves the items along the axis in which their centres lie furthest apart.
static void build(box_tree *tree, size_t node, boxed *items, size_t count) {
    boxed *all = &tree->nodes[node];
    mesh_box centers = mesh_box_empty();
    *all = (boxed){.box = mesh_box_empty(), .index = SIZE_MAX};
    for (const boxed *item = items; item < items + count; item++) {
        mesh_box_include(&all->box, item->box.min);
        mesh_box_include(&all->box, item->box.max);
        mesh_box_include(&centers, vec3_add(item->box.min, item->box.max));
        all->index = item->index < all->index ? item->index : all->index;
    }
    if (count > LEAF_ITEMS) {
        const vec3 size = vec3_sub(centers.max, centers.min);
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        for (boxed *item = items; item < items + count; item++) {
            item->key = item->box.min.at[axis] + item->box.max.at[axis];
        }
        qsort(items, count, sizeof *items, compare_keys);
        build(tree, 2 * node + 1, items, count / 2);
        build(tree, 2 * node + 2, items + count / 2, count - count / 2);
    }
}

bool box_tree_build(box_tree *tree) {
    tree->nodes = calloc(tree->count + 1, sizeof *tree->nodes);
    if (tree->nodes) {
        build(tree, 0, tree->items, tree->count);
    }
    return tree->nodes != NULL;
}

void box_tree_destroy(box_tree *tree) {
    free(tree->items);
    free(tree->nodes);
}

static size_t entries_over(size_t count) {
    return 1 + (count <= LEAF_ITEMS ? count
                                    : entries_over(count / 2) + entries_over(count - count / 2));
}

static void visit_below(const box_tree *tree, size_t node, const boxed *items, size_t count,
                        void (*visit)(void *user, const boxed *entry, size_t size), void *user) {
    visit(user, &tree->nodes[node], entries_over(count));
    if (count > LEAF_ITEMS) {
        visit_below(tree, 2 * node + 1, items, count / 2, visit, user);
        visit_below(tree, 2 * node + 2, items + count / 2, count - count / 2, visit, user);
    }
    for (size_t i = 0; i < count && count <= LEAF_ITEMS; i++) {
        visit(user, &items[i], 1);
    }
}

void box_tree_visit(const box_tree *tree,
                    void (*visit)(void *user, const boxed *entry, size_t size), void *user) {
    visit_below(tree, 0, tree->items, tree->count, visit, user);
}

// To the nearest image of a node's box; 0 within it.
static double gap_to(const box_tree *tree, size_t node, const double point[3]) {
    const mesh_box *box = &tree->nodes[node].box;
    double sum = 0;
    for (int axis = 0; axis < tree->dimensions && axis < 3; axis++) {
        const double low = box->min.at[axis], high = box->max.at[axis], period = tree->period[axis];
        const double at =
            point[axis] -
            (period > 0 ? period * round((point[axis] - (low + high) / 2) / period) : 0);
        const double gap = at < low ? low - at : at > high ? at - high : 0;
        sum += gap * gap;
    }
    return sqrt(sum);
}

static double least_below(const box_tree *tree, const box_search *search, size_t node,
                          const boxed *items, size_t count, double least) {
    if (count <= LEAF_ITEMS) {
        for (const boxed *item = items; item < items + count; item++) {
            least = item->index < search->before
                        ? fmin(least, search->distance(search, item->index))
                        : least;
        }
        return least;
    }
    const double gaps[2] = {gap_to(tree, 2 * node + 1, search->point),
                            gap_to(tree, 2 * node + 2, search->point)};
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t side = turn ^ (gaps[1] < gaps[0]), child = 2 * node + 1 + side;
        if (gaps[side] <= least && tree->nodes[child].index < search->before) {
            least = least_below(tree, search, child, items + side * (count / 2), (count + side) / 2,
                                least);
        }
    }
    return least;
}

double box_tree_least(const box_tree *tree, const box_search *search, double least) {
    return least_below(tree, search, 0, tree->items, tree->count, least);
}
