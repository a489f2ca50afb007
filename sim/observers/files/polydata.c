#include "observers/files/polydata.h"

#include "input/number.h"
#include "observers/files/snapshot.h"

#include <inttypes.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 16 };

// Each vertex is a cell of its own, because filters such as Threshold keep or drop whole cells.
static size_t cell_corners(const polydata *data) {
    return data->cells == POLYDATA_TRIANGLES ? 3 : 1;
}

static size_t cell_count(const polydata *data) {
    return data->point_count / cell_corners(data);
}

static void fill_connectivity(const void *source, size_t first, size_t count, void *tuples) {
    (void)source;
    for (size_t i = 0; i < count; i++) {
        ((uint32_t *)tuples)[i] = (uint32_t)(first + i);
    }
}

// Where each cell ends.
static void fill_offsets(const void *source, size_t first, size_t count, void *tuples) {
    const size_t corners = cell_corners(source);
    for (size_t i = 0; i < count; i++) {
        ((uint32_t *)tuples)[i] = (uint32_t)((first + i + 1) * corners);
    }
}

static const polydata_array connectivity = {"connectivity", "UInt32", 1, 4,
                                            .fill = fill_connectivity};
static const polydata_array offsets = {"offsets", "UInt32", 1, 4, .fill = fill_offsets};

void vtk_begin_file(const char *type, FILE *stream) {
    fprintf(stream,
            "<?xml version=\"1.0\"?>\n<VTKFile type=\"%s\" version=\"1.0\" "
            "byte_order=\"%sEndian\" header_type=\"UInt64\">\n",
            type, host_is_little_endian() ? "Little" : "Big");
}

void vtk_begin_field_data(double time, FILE *stream) {
    fprintf(stream,
            "<FieldData>\n<DataArray type=\"Float64\" Name=\"TimeValue\" NumberOfTuples=\"1\" "
            "format=\"ascii\">%s</DataArray>\n",
            number_exact(time).text);
}

// VTK writes strings as the numbers of their bytes, so no name can be taken for markup.
static void write_field_data(const polydata *data, FILE *stream) {
    vtk_begin_field_data(data->time, stream);
    fprintf(stream, "<Array type=\"String\" Name=\"%s\" NumberOfTuples=\"%zu\" format=\"ascii\">",
            data->legend_name, data->legend_count);
    for (size_t i = 0; i < data->legend_count; i++) {
        for (const char *at = data->legend[i]; *at; at++) {
            fprintf(stream, "%d ", (signed char)*at);
        }
        fputs("0 ", stream);
    }
    fputs("</Array>\n</FieldData>\n", stream);
}

void vtk_declare(const polydata_array *array, size_t count, uint64_t *offset, FILE *stream) {
    fprintf(stream,
            "<DataArray type=\"%s\" Name=\"%s\" NumberOfComponents=\"%d\" format=\"appended\" "
            "offset=\"%" PRIu64 "\"/>\n",
            array->type, array->name, array->components, *offset);
    *offset += sizeof(uint64_t) + count * array->tuple_size;
}

static void write_piece(const polydata *data, FILE *stream) {
    const char *cells = data->cells == POLYDATA_TRIANGLES ? "Polys" : "Verts";
    uint64_t offset = 0;
    fprintf(stream, "<Piece NumberOfPoints=\"%zu\" NumberOf%s=\"%zu\">\n<Points>\n",
            data->point_count, cells, cell_count(data));
    vtk_declare(&data->arrays[0], data->point_count, &offset, stream);
    fputs("</Points>\n<PointData>\n", stream);
    for (size_t i = 1; i < data->array_count; i++) {
        vtk_declare(&data->arrays[i], data->point_count, &offset, stream);
    }
    fprintf(stream, "</PointData>\n<%s>\n", cells);
    vtk_declare(&connectivity, data->point_count, &offset, stream);
    vtk_declare(&offsets, cell_count(data), &offset, stream);
    fprintf(stream, "</%s>\n</Piece>\n", cells);
}

static void append(const polydata_array *array, const void *source, size_t count, FILE *stream) {
    union {
        float floats[CHUNK_BYTES / sizeof(float)];
        double doubles[CHUNK_BYTES / sizeof(double)];
        uint32_t words[CHUNK_BYTES / sizeof(uint32_t)];
        uint64_t ids[CHUNK_BYTES / sizeof(uint64_t)];
    } chunk;
    const size_t per_chunk = sizeof chunk / array->tuple_size;
    const uint64_t bytes = count * array->tuple_size;
    fwrite(&bytes, sizeof bytes, 1, stream);
    for (size_t first = 0; first < count && !ferror(stream); first += per_chunk) {
        const size_t tuples = count - first < per_chunk ? count - first : per_chunk;
        array->fill(array->source ? array->source : source, first, tuples, &chunk);
        fwrite(&chunk, array->tuple_size, tuples, stream);
    }
}

static void make_tuple(const void *source, size_t index, text *row) {
    const polydata_array *array = source;
    double tuple[3];
    array->fill(array->source, index, 1, tuple);
    text_append(row, tuple, array->tuple_size);
}

static bool append_shared(const polydata *data, polydata_array array, FILE *stream) {
    array.source = array.source ? array.source : data->source;
    fwrite(&(uint64_t){data->point_count * array.tuple_size}, sizeof(uint64_t), 1, stream);
    return snapshot_write_rows(data->shared, make_tuple, &array, stream);
}

bool polydata_write(const polydata *data, FILE *stream) {
    vtk_begin_file("PolyData", stream);
    fputs("<PolyData>\n", stream);
    write_field_data(data, stream);
    write_piece(data, stream);
    fputs("</PolyData>\n" VTK_BEGIN_ARRAYS, stream);
    for (size_t i = 0; i < data->array_count; i++) {
        if (!data->shared) {
            append(&data->arrays[i], data->source, data->point_count, stream);
        } else if (!append_shared(data, data->arrays[i], stream)) {
            return false;
        }
    }
    append(&connectivity, data, data->point_count, stream);
    append(&offsets, data, cell_count(data), stream);
    fputs(VTK_END_FILE, stream);
    return true;
}

bool polydata_write_index(const polydata *data, const char *stem, unsigned pieces, FILE *stream) {
    text source = {0};
    for (const char *at = stem; *at; at++) {
        text_printf(&source, strchr("&<>\"\t\n\r", *at) ? "&#%d;" : "%c", *at);
    }
    vtk_begin_file("PPolyData", stream);
    fputs("<PPolyData GhostLevel=\"0\">\n", stream);
    write_field_data(data, stream);
    fputs("<PPoints>\n", stream);
    for (const polydata_array *a = data->arrays; a < data->arrays + data->array_count; a++) {
        fprintf(stream, "<PDataArray type=\"%s\" Name=\"%s\" NumberOfComponents=\"%d\"/>\n%s",
                a->type, a->name, a->components,
                a == data->arrays ? "</PPoints>\n<PPointData>\n" : "");
    }
    fputs("</PPointData>\n", stream);
    for (unsigned i = 0; i < pieces; i++) {
        fprintf(stream, "<Piece Source=\"%s_%u.vtp\"/>\n", source.data ? source.data : "", i);
    }
    fputs("</PPolyData>\n</VTKFile>\n", stream);
    const bool ok = !source.failed;
    text_free(&source);
    return ok;
}
