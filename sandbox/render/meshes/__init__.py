"""Triangles for the view in perspective, made from the descriptions in `scenery`. No OpenGL."""
