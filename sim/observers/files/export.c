// Choosing a state's format by its file's extension.
#include "input/words.h"
#include "observers/files/snapshot.h"
#include "observers/files/volumes.h"
#include "output/whole_file.h"
#include "status.h"

// For a file that all ranks go through, and the first writes.
static shoal_status open_together(const shoal_ranks *ranks, whole_file *file, const char *path,
                                  shoal_error *error) {
    const shoal_status opened =
        whole_file_open(file, ranks_leads(ranks) ? path : NULL_DEVICE, error);
    const shoal_status status = ranks_agree(ranks, opened, error);
    if (status != SHOAL_OK) {
        whole_file_discard(file);
    }
    return status;
}

static shoal_status write_file(shoal_snapshot *snapshot, bool (*write)(shoal_snapshot *, FILE *),
                               const char *path, shoal_error *error) {
    whole_file file;
    TRY(open_together(snapshot->ranks, &file, path, error));
    if (!write(snapshot, file.stream)) {
        whole_file_discard(&file);
        return FAIL_NO_MEMORY(error);
    }
    return whole_file_commit(&file, error);
}

shoal_status shoal_snapshot_write(shoal_snapshot *snapshot, const char *path, shoal_error *error) {
    NEEDS(snapshot && path, error);
    static const struct {
        const char *extension;
        bool (*write)(shoal_snapshot *, FILE *);
    } formats[] = {{".csv", write_csv}, {".vtp", write_vtp}, {".ply", write_ply}};
    for (size_t i = 0; i < LENGTH_OF(formats); i++) {
        if (has_suffix(path, formats[i].extension)) {
            return write_file(snapshot, formats[i].write, path, error);
        }
    }
    return FAIL(
        error, SHOAL_BAD_INPUT,
        "%s must end in .csv, .vtp or .ply; shoal_export also takes .pvtp, .stl, .obj and .vti",
        path);
}

shoal_status shoal_snapshot_write_solids(shoal_snapshot *snapshot, const char *path,
                                         shoal_error *error) {
    NEEDS(snapshot && path, error);
    return write_file(snapshot, write_solids, path, error);
}

static path_text stem_of(const char *whole) {
    path_text stem = path_join("", whole);
    stem.text[strlen(stem.text) - strlen(".pvtp")] = '\0';
    return stem;
}

path_text piece_path(const char *whole, unsigned rank) {
    path_text piece;
    snprintf(piece.text, sizeof piece.text, "%s_%u.vtp", stem_of(whole).text, rank);
    return piece;
}

// No piece replaces an old one until all are whole, or the old file would join a mix of both.
static shoal_status write_piece(const shoal_ranks *ranks, shoal_snapshot *own, const char *whole,
                                shoal_error *error) {
    const path_text path = piece_path(whole, ranks ? ranks->rank : 0);
    whole_file file = {0};
    shoal_status status = whole_file_open(&file, path.text, error);
    if (status == SHOAL_OK) {
        status = !write_vtp(own, file.stream) ? FAIL_NO_MEMORY(error)
                 : file_flush(file.stream)    ? SHOAL_OK
                                              : fail_to_write(path.text, error);
    }
    status = ranks_agree(ranks, status, error);
    if (status == SHOAL_OK) {
        status = ranks_agree(ranks, whole_file_commit(&file, error), error);
    }
    whole_file_discard(&file);
    return status;
}

// Each rank writes its piece. The file that joins them appears once all are whole.
static shoal_status write_pieces(const shoal_ranks *ranks, shoal_snapshot *own, const char *path,
                                 shoal_error *error) {
    TRY(write_piece(ranks, own, path, error));
    if (!ranks_leads(ranks)) {
        return SHOAL_OK;
    }
    whole_file file;
    TRY(whole_file_open(&file, path, error));
    if (!write_pvtp(own, path_name(stem_of(path).text), ranks_count(ranks), file.stream)) {
        whole_file_discard(&file);
        return FAIL_NO_MEMORY(error);
    }
    return whole_file_commit(&file, error);
}

static shoal_status write_together(const world *w, shoal_snapshot *own, const char *path,
                                   shoal_error *error) {
    if (has_suffix(path, ".pvtp") && *path_join("", path).text) {
        return write_pieces(w->ranks, own, path, error);
    }
    own->ranks = w->ranks;
    own->total = (uint64_t)ranks_reduce_one(w->ranks, (int64_t)own->count, RANKS_SUM);
    return own->total > UINT32_MAX && has_suffix(path, ".vtp")
               ? FAIL(error, SHOAL_BAD_INPUT, "%s cannot hold so many particles; use .pvtp", path)
               : shoal_snapshot_write(own, path, error);
}

shoal_status particles_export(const world *w, const char *path, shoal_error *error) {
    shoal_snapshot *own = NULL;
    shoal_status status = snapshot_take(w, &own, error);
    status = status == SHOAL_OK ? write_together(w, own, path, error) : status;
    shoal_snapshot_destroy(own);
    return ranks_agree(w->ranks, status, error);
}

volume_writer *volume_writer_for(const char *path) {
    return has_suffix(path, ".stl")   ? write_stl
           : has_suffix(path, ".obj") ? write_obj
           : has_suffix(path, ".vti") ? write_vti
                                      : NULL;
}

shoal_status volume_export(const world *w, const char *path, shoal_error *error) {
    if (!w->scene->fluid.present) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is a file of the fluid, but %s has none", path,
                    w->scene->name);
    }
    whole_file file;
    TRY(open_together(w->ranks, &file, path, error));
    shoal_status status = volume_writer_for(path)(w, file.stream, error);
    status = status == SHOAL_OK ? whole_file_commit(&file, error) : status;
    whole_file_discard(&file);
    return ranks_agree(w->ranks, status, error);
}
