// From 0 for coloured scales, which scatter the light, to 1 for pale ones, which mirror it.
float silveriness(vec3 albedo) {
    return min(1.3 * min(min(albedo.r, albedo.g), albedo.b), 1.0);
}
