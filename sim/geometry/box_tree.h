// A tree of bounding boxes, which finds the nearest of many shapes without asking each.
#ifndef SIM_GEOMETRY_BOX_TREE_H
#define SIM_GEOMETRY_BOX_TREE_H

#include "mesh/mesh.h"

// A shape's box and its index; for a node of the tree, those of all below it, and the least index.
typedef struct boxed {
    mesh_box box;
    size_t index;
    double key; // for sorting
} boxed;

typedef struct box_tree {
    boxed *items, *nodes; // node i has the children 2i + 1 and 2i + 2
    size_t count;
    int dimensions;
    double period[3]; // with which the shapes may repeat, or 0
} box_tree;

// Once all but `nodes` is set. Reorders the items. False when memory runs out.
bool box_tree_build(box_tree *tree);
void box_tree_destroy(box_tree *tree);

// Visits the nodes and the shapes depth first. `size` counts an entry and all below it, so it is 1
// for a shape.
void box_tree_visit(const box_tree *tree,
                    void (*visit)(void *user, const boxed *entry, size_t size), void *user);

typedef struct box_search {
    const double *point;
    size_t before; // only the shapes with a lower index count
    // To a shape, and outside its box never less than the distance to that.
    double (*distance)(const struct box_search *search, size_t index);
    const void *user;
} box_search;

// The least of `least` and the shapes' distances. Where several are negative, it may be any of
// them.
double box_tree_least(const box_tree *tree, const box_search *search, double least);

#endif
