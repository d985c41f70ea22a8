const domNode = document.getElementById("console");

const ui = SwaggerUIBundle({
  domNode,
  url: domNode.dataset.url,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // the default is a service on the internet
  responseInterceptor(response) {
    if (response.ok && response.body?.token && response.body.user) {
      ui.preauthorizeApiKey("token", response.body.token);
    }
    return response;
  },
});
