// Leaves each vertex in the mesh's own space, for the geometry shader.
void main()
{
    gl_Position = gl_Vertex;
}
