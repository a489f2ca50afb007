#include "view/paddles.h"

#include "simulation/paddles.h"
#include "status.h"

#include <stdlib.h>

// From each node to the next it has a face, a back and two edges, and at the end a top.
enum { QUAD_VERTICES = 6, BOARD_VERTICES = (4 * (PADDLE_NODES - 1) + 1) * QUAD_VERTICES };

// The board's level section at a node. Its corners go anticlockwise as seen from above, from the
// face.
typedef struct section {
    vec3s corners[4];
} section;

static vec3s vector_of(float3 v) {
    return vector(v.s[0], v.s[1], v.s[2]);
}

static section section_at(const paddle *p, int node, const stage *place) {
    // It has to hide the drawn water, which swells by up to a spacing.
    const float thickness = fmaxf(1.5F * place->spacing, 0.012F) / place->scale;
    const vec3s inward = vector_of(p->inward), up = vector_of(p->up);
    const vec3s across = glms_vec3_cross(up, inward);
    const float far_away = 2 / place->scale; // beyond the tank, which cuts it
    section cut;
    for (int k = 0; k < 4; k++) {
        vec3s at = glms_vec3_scale(up, p->floor + (float)node / p->nodes_per_metre);
        at = moved(at, inward, p->rest + p->nodes[node].s[0] - (k < 2 ? 0 : thickness));
        const float middle = glms_vec3_dot(box_center(place->tank), across);
        at = moved(at, across, middle + (k == 1 || k == 2 ? far_away : -far_away));
        cut.corners[k] = box_nearest(place->tank, at);
        cut.corners[k].z = place->flat ? 0 : cut.corners[k].z;
    }
    return cut;
}

static shoal_vertex *add_quad(shoal_vertex *to, const vec3s corners[4]) {
    static const int order[QUAD_VERTICES] = {0, 1, 2, 0, 2, 3};
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[2], corners[0]),
                                         glms_vec3_sub(corners[3], corners[1]));
    for (int i = 0; i < QUAD_VERTICES; i++) {
        *to++ = mesh_vertex(corners[order[i]],
                            glms_vec3_divs(normal, glms_vec3_norm(normal) + FLT_MIN));
    }
    return to;
}

static void board_surface(const paddle *p, const stage *place, shoal_vertex *to) {
    section low = section_at(p, 0, place);
    for (int node = 1; node < PADDLE_NODES; node++) {
        const section high = section_at(p, node, place);
        for (int k = 0; k < 4; k++) {
            const int next = (k + 1) % 4;
            to = add_quad(to, (vec3s[]){low.corners[k], low.corners[next], high.corners[next],
                                        high.corners[k]});
        }
        low = high;
    }
    add_quad(to, low.corners);
}

shoal_status paddles_update(gl_mesh *mesh, shoal_sim *sim, const stage *place, shoal_error *error) {
    paddle paddles[MOST_PADDLES];
    const size_t count = simulation_paddles(sim, paddles);
    if (count == 0) {
        return SHOAL_OK;
    }
    shoal_vertex *vertices = calloc(count * BOARD_VERTICES, sizeof *vertices);
    if (!vertices) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        board_surface(&paddles[i], place, vertices + i * BOARD_VERTICES);
    }
    gl_mesh_upload(mesh, vertices, count * BOARD_VERTICES);
    free(vertices);
    return SHOAL_OK;
}
