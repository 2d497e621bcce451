"""An A2A agent that is not Fairweather, and answers as a test tells it to."""

from tests.support.services import serving


def said(text):
    return {"message": {"messageId": "m", "role": "ROLE_AGENT", "parts": [{"text": text}]}}


def scripted_peer(result_for, card_url="/rpc"):
    def answer(request):
        if request.body is None:
            interface = {"url": card_url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
            return 200, {"name": "Scripted", "supportedInterfaces": [interface]}
        result = result_for(request.body["params"]["message"])
        return 200, {"jsonrpc": "2.0", "id": request.body["id"], "result": result}

    return serving(answer)
