// Second file of device-copyable-out-of-line: special members that the device compilation of the first file cannot see.
struct Window {
  const int *Data;
  int Start;
  Window(const int *Data, int Start);
  Window(const Window &);
  ~Window();
};
Window::Window(const int *Data, int Start) : Data(Data), Start(Start) {}
Window::Window(const Window &O) : Data(O.Data), Start(O.Start) {}
Window::~Window() {}
