// The fluid's fields as VTK's XML ImageData, with the arrays appended as raw bytes.
#include "input/number.h"
#include "observers/files/polydata.h"
#include "observers/files/volumes.h"
#include "observers/volumes/field_grid.h"

#include <stdlib.h>

enum { CHUNK_BYTES = 1 << 22 };

static void write_header(const field_grid *g, FILE *stream) {
    const engine *e = g->world->engine;
    const cl_int *nodes = g->box.nodes.s;
    char extent[64];
    snprintf(extent, sizeof extent, "0 %d 0 %d 0 %d", nodes[0] - 1, nodes[1] - 1, nodes[2] - 1);
    vtk_begin_file("ImageData", stream);
    fprintf(stream, "<ImageData WholeExtent=\"%s\" Origin=\"%s %s %s\" Spacing=\"%s %s %s\">\n",
            extent, number_exact(g->first[0]).text, number_exact(g->first[1]).text,
            number_exact(g->first[2]).text, number_exact(g->cell[0]).text,
            number_exact(g->cell[1]).text, number_exact(g->cell[2]).text);
    vtk_begin_field_data(engine_seconds(e, e->now.ticks), stream);
    fprintf(stream,
            "</FieldData>\n<Piece Extent=\"%s\">\n"
            "<PointData Scalars=\"fraction\" Vectors=\"velocity\">\n",
            extent);
    uint64_t offset = 0;
    for (const grid_array *a = g->arrays; a < g->arrays + g->array_count; a++) {
        vtk_declare(&(polydata_array){a->name, "Float32", (int)a->is.count,
                                      .tuple_size = a->is.count * sizeof(float)},
                    node_total(&g->box), &offset, stream);
    }
    fputs("</PointData>\n</Piece>\n</ImageData>\n" VTK_BEGIN_ARRAYS, stream);
}

static shoal_status write_arrays(field_grid *g, uint32_t *chunk, FILE *stream, shoal_error *error) {
    compute *c = g->world->compute;
    write_header(g, stream);
    for (size_t i = 0; i < g->array_count; i++) {
        cl_mem values = field_grid_sample(g, i);
        const uint64_t bytes = node_total(&g->box) * g->arrays[i].is.count * sizeof(float);
        fwrite(&bytes, sizeof bytes, 1, stream);
        for (size_t at = 0; at < bytes && compute_ok(c) && (g->world->ranks || !ferror(stream));
             at += CHUNK_BYTES) {
            const size_t some = bytes - at < CHUNK_BYTES ? bytes - at : CHUNK_BYTES;
            compute_read(c, values, at, chunk, some);
            ranks_add_words(world_ranks(g->world), chunk, some / sizeof *chunk);
            fwrite(chunk, 1, some, stream);
        }
    }
    fputs(VTK_END_FILE, stream);
    return engine_status(g->world->engine, error);
}

shoal_status write_vti(const world *w, FILE *stream, shoal_error *error) {
    field_grid g;
    uint32_t *chunk = malloc(CHUNK_BYTES);
    shoal_status status = field_grid_open(w, &g, error);
    if (status == SHOAL_OK) {
        status = chunk ? write_arrays(&g, chunk, stream, error) : FAIL_NO_MEMORY(error);
    }
    field_grid_close(&g);
    free(chunk);
    return status;
}
