#include "window/keepsakes.h"

#include "output/whole_file.h"
#include "session/pictures.h"
#include "status.h"
#include "view/scene_keys.h"

#include <stdlib.h>
#include <string.h>

static path_text unused_name(const shoal_scene *scene, const char *extension) {
    const char *name = path_name(shoal_scene_name(scene));
    path_text path;
    int number = 1;
    do {
        snprintf(path.text, sizeof path.text, "%.*s-%d.%s", (int)strcspn(name, "."), name, number++,
                 extension);
    } while (path_kind_of(path.text) != PATH_ABSENT);
    return path;
}

static shoal_status set_point(shoal_scene *scene, const char *path, const stage *place, vec3s point,
                              shoal_error *error) {
    double in_scene[3];
    stage_to_scene(place, point, in_scene);
    return shoal_scene_set(scene, path, key_value(in_scene, 3, 9).text, error);
}

static shoal_status set_view_keys(shoal_scene *scene, const studio *source, shoal_error *error) {
    const look *dress = &source->dress;
    TRY(shoal_scene_set(scene, "view.style", style_names[dress->style], error));
    TRY(shoal_scene_set(scene, "view.color_by", look_color_name(dress), error));
    TRY(shoal_scene_set(scene, "view.color_range", studio_range_value(source).text, error));
    TRY(shoal_scene_set(scene, "view.sky", sky_names[dress->sky], error));
    TRY(shoal_scene_set(scene, "view.speed", key_value(&dress->speed, 1, 6).text, error));
    if (source->camera_crew.now != AIM_BY_HAND) {
        return SHOAL_OK;
    }
    const camera *cam = &source->camera_crew.cam;
    const vec3s eye = camera_viewpoint(cam, DESIGNED_ASPECT).eye;
    TRY(set_point(scene, "view.camera.position", &source->set.place, eye, error));
    return set_point(scene, "view.camera.target", &source->set.place, cam->target, error);
}

static shoal_status write_scene(shoal_scene *scene, const studio *source, const char *path,
                                shoal_error *error) {
    char *yaml = NULL;
    TRY(set_view_keys(scene, source, error));
    TRY(shoal_scene_yaml(scene, &yaml, error));
    const shoal_status status = whole_file_write(path, yaml, strlen(yaml), error);
    free(yaml);
    return status;
}

shoal_status save_scene(const studio *source, const shoal_scene *running, path_text *path,
                        shoal_error *error) {
    shoal_scene *scene = NULL;
    TRY(shoal_scene_copy(running, &scene, error));
    *path = unused_name(scene, "yaml");
    const shoal_status status = write_scene(scene, source, path->text, error);
    shoal_scene_destroy(scene);
    return status;
}

shoal_status save_picture(const photographer *pictures, shoal_sim *sim, path_text *path,
                          shoal_error *error) {
    *path = unused_name(shoal_state_of(sim)->scene, "png");
    return write_picture(pictures, sim, path->text, error);
}
